== section-to-explicit-shape
also: malloc-churn
M: 200..500
--
real(dp), allocatable :: a(:,:)
contains
subroutine setup
  allocate(a(${M},${M}))
  call random_number(a)
end subroutine
subroutine corner(x,ld)
  integer :: ld
  real(dp) :: x(ld,*)
  x(:100,1) = 0.5d0*x(:100,2)+x(:100,3)
end subroutine
integer(i8) function step()
  integer :: i
  do i=1,10
    call corner(<<<a(1:${M}-i,:),${M}-i:::a,${M}>>>)
  end do
  step = bits(a(1,1))
end function

== append-by-constructor
N: 500..3000
also: malloc-churn
--
integer, allocatable :: list(:)
contains
subroutine setup
  continue
end subroutine
integer(i8) function step()
  integer :: i
@slow
  list = [integer ::]
  do i=1,${N}
    list = [list,i]
  end do
@fast
  if (.not. allocated(list)) allocate(list(${N}))
  do i=1,${N}
    list(i) = i
  end do
@end
  step = list(${N})
end function

== old-gets-new
also: malloc-churn
M: 100..400
flavour: *O3*
--
real(dp), allocatable :: u(:,:),v(:,:),t(:,:)
contains
subroutine setup
  allocate(u(${M},${M}))
  call random_number(u)
  v = u
end subroutine
integer(i8) function step()
  integer :: j
  do j=2,${M}-1
    v(:,j) = 0.5d0*(u(:,j-1)+u(:,j+1))
  end do
@slow
  u = v
@fast
  call move_alloc(u,t)
  call move_alloc(v,u)
  call move_alloc(t,v)
@end
  step = bits(u(2,2))
end function

== history-shifted-each-step
N: 2000..30000
also: malloc-churn
--
real(dp), allocatable :: h(:)
contains
subroutine setup
  allocate(h(${N}))
  call random_number(h)
end subroutine
integer(i8) function step()
  integer :: i
  do i=1,100
@slow
    h(1:${N}-1) = h(2:${N})
    h(${N}) = i
@fast
    h(mod(i+zero,${N})+1) = i
@end
    sink = sink+count(h(i:i+200)>0.5d0)
  end do
  step = bits(h(5))
end function

== derived-type-assigned
N: 2000..30000
also: malloc-churn
--
type state
  real(dp), allocatable :: field(:)
  real(dp) :: time
end type
type(state) :: current,trial
contains
subroutine setup
  allocate(current%field(${N}),source=1d0)
  current%time = 0
end subroutine
integer(i8) function step()
  integer :: i
  do i=1,50
@slow
    trial = current
    trial%field(i:i+300) = i
    current = trial
@fast
    current%field(i:i+300) = i
@end
  end do
  step = bits(current%field(1+zero))
end function

== string-grown-by-concatenation
N: 500..3000
also: malloc-churn
--
character(:), allocatable :: text
contains
subroutine setup
  continue
end subroutine
integer(i8) function step()
  integer :: i
@slow
  text = ''
  do i=1,${N}
    text = text//'a line of output'
  end do
@fast
  text = repeat(' ',16*${N})
  do i=1,${N}
    text(16*i-15:16*i) = 'a line of output'
  end do
@end
  step = ichar(text(9:9))
end function

== neighbours-by-cshift
N: 2000..30000
also: malloc-churn
flavour: *O3*
--
real(dp), allocatable :: u(:),d(:)
contains
subroutine setup
  allocate(u(${N}))
  call random_number(u)
  allocate(d(${N}))
  call random_number(d)
end subroutine
integer(i8) function step()
@slow
  d = cshift(u,1)-cshift(u,-1)
@fast
  d(2:${N}-1) = u(3:)-u(:${N}-2)
  d(1) = u(2)-u(${N})
  d(${N}) = u(1)-u(${N}-1)
@end
  step = bits(d(2))
end function

== function-returns-whole-array
N: 2000..30000
also: malloc-churn
--
real(dp), allocatable :: a(:)
contains
subroutine setup
  allocate(a(${N}))
  call random_number(a)
end subroutine
function changed(x,k) result(y)
  real(dp) :: x(:)
  integer :: k
  real(dp), allocatable :: y(:)
  y = x
  y(k:k+400) = 0.5d0*y(k:k+400)+k
end function
integer(i8) function step()
  integer :: i
  do i=1,40
    <<<a=changed(a,i):::a(i:i+400)=0.5d0*a(i:i+400)+i>>>
  end do
  step = bits(a(3+zero))
end function

== zeroed-work-array
N: 2000..30000
--
real(dp), allocatable :: w(:)
contains
subroutine setup
  allocate(w(${N}))
  call random_number(w)
end subroutine
integer(i8) function step()
  w = 0
  w(1+zero) = 1
  step = bits(w(seven))
end function

== pointer-section-packed
N: 2000..30000
also: malloc-churn, strided-access
--
real(dp), pointer :: p(:)
contains
subroutine setup
  allocate(p(2*${N}),source=1d0)
end subroutine
subroutine touch(x)
  real(dp) :: x(<<<*::: :>>>)
  x(1:200) = 0.5d0*x(201:400)+1
end subroutine
integer(i8) function step()
  integer :: i
  do i=1,20
    call touch(p(i::2))
  end do
  step = bits(p(1))
end function

== reshape-to-view
also: malloc-churn
M: 60..200
--
real(dp), target :: flat(${M}*${M})
real(dp), allocatable :: grid(:,:)
contains
subroutine setup
  call random_number(flat)
end subroutine
integer(i8) function step()
  integer :: i
  real(dp), pointer :: view(:,:)
  step = 0
  do i=1,10
@slow
    grid = reshape(flat,[${M}+zero,${M}])
    step = step+int(9*grid(i,seven))
@fast
    view(1:${M},1:${M}) => flat
    step = step+int(9*view(i,seven))
@end
  end do
end function

== queue-front-dropped
N: 1000..5000
also: malloc-churn
--
integer, allocatable :: q(:)
contains
subroutine setup
  continue
end subroutine
integer(i8) function step()
  integer :: i
  q = [(i,i=1,${N})]
  step = 0
  do i=1,300
@slow
    step = step+q(1)
    q = q(2:)
@fast
    step = step+q(i)
@end
  end do
end function

== grown-by-one-with-move-alloc
N: 500..2500
also: malloc-churn
--
contains
subroutine setup
  continue
end subroutine
integer(i8) function step()
  integer :: i
  real(dp), allocatable :: a(:),t(:)
  allocate(a(1))
  do i=2,${N}
    if (i>size(a)) then
      allocate(t(<<<i:::2*i>>>))
      t(:i-1) = a
      call move_alloc(t,a)
    end if
    a(i) = i
  end do
  step = bits(a(${N}-zero))
end function

== three-time-levels-rotated
N: 2000..30000
also: malloc-churn
--
real(dp), allocatable :: u(:,:)
contains
subroutine setup
  allocate(u(${N},3))
  call random_number(u)
end subroutine
integer(i8) function step()
  integer :: t
  integer :: k
  do t=1,10
@slow
    u(:,1) = u(:,2)
    u(:,2) = u(:,3)
    k = 3
@fast
    k = 1+mod(t,3)
@end
    u(1:${N}/8,k) = t
  end do
  step = bits(u(seven,2))
end function
