== array-syntax-at-o2
N: 1000..4000
F: sp | dp
flavour: gfortran-O2*
flags: <<<:::-O3>>>
--
real(${F}), allocatable :: a(:),b(:),c(:)
contains
subroutine setup
  allocate(a(${N}))
  call random_number(a)
  allocate(b(${N}))
  call random_number(b)
  allocate(c(${N}))
  call random_number(c)
end subroutine
integer(i8) function step()
  c = a*b+0.5*c
  step = int(c(seven))
end function

== stencil-not-vectorised
flavour: *O3*
flags: <<<-fno-tree-vectorize:::>>>
M: 40..70
--
real :: u(${M},${M}),v(${M},${M})
contains
subroutine setup
  call random_number(u)
end subroutine
integer(i8) function step()
  v(2:${M}-1,2:${M}-1) = 0.25*(u(:${M}-2,2:${M}-1)+u(3:,2:${M}-1)+u(2:${M}-1,:${M}-2)+u(2:${M}-1,3:))
  step = int(v(seven,2))
end function

== pointer-arrays
N: 1000..4000
flavour: *O3*
--
real, <<<pointer:::allocatable>>> :: a(:),b(:),c(:)
contains
subroutine setup
  allocate(a(${N}))
  call random_number(a)
  allocate(b(${N}))
  call random_number(b)
  allocate(c(${N}))
  call random_number(c)
end subroutine
integer(i8) function step()
  integer :: i
  do i=1,${N}
    c(i) = a(i)*b(i)+2
  end do
  step = int(c(seven))
end function

== bounds-checks-left-on
N: 1000..4000
flavour: *O3*
flags: <<<-fcheck=bounds:::>>>
--
real, allocatable :: a(:),b(:)
contains
subroutine setup
  allocate(a(${N}+2))
  call random_number(a)
  allocate(b(${N}))
  call random_number(b)
end subroutine
integer(i8) function step()
  integer :: i
  do i=1,${N}+zero
    b(i) = a(i)+a(i+1)*a(i+2)
  end do
  step = int(b(seven))
end function

== boundary-test-inside
N: 1000..4000
flavour: *O3*
--
real :: u(${N}),f(${N})
contains
subroutine setup
  call random_number(u)
end subroutine
integer(i8) function step()
  integer :: i
@slow
  do i=1,${N}
    if (i==1+zero .or. i==${N}+zero) then
      f(i) = 0
    else
      f(i) = u(i+1)-u(i-1)
    end if
  end do
@fast
  f(1) = 0
  f(${N}) = 0
  f(2:${N}-1) = u(3:)-u(:${N}-2)
@end
  step = int(f(seven))
end function

== any-out-of-range
N: 1000..4000
flavour: *O3*
--
integer :: k(4*${N})
contains
subroutine setup
  k = seven
end subroutine
integer(i8) function step()
  step = merge(1,0,<<<any(k<0):::iany(k)<0>>>)
end function

== array-of-derived-type
N: 1000..4000
flavour: *O3*
--
@slow
type body
  real :: x,y,z,u,v,w
end type
type(body) :: b(${N})
@fast
real :: x(${N}),u(${N})
@end
contains
subroutine setup
  call random_number(<<<b%u:::u>>>)
end subroutine
integer(i8) function step()
  <<<b%x=b%x+0.1*b%u:::x=x+0.1*u>>>
  step = int(<<<b(seven)%x:::x(seven)>>>)
end function

== identity-index-list
N: 1000..4000
flavour: *O3*
--
real :: a(${N}),b(${N})
integer :: at(${N})
contains
subroutine setup
  integer :: i
  call random_number(a)
  at = [(i,i=1,${N})]
end subroutine
integer(i8) function step()
  integer :: i
  do i=1,${N}
    b(<<<at(i):::i>>>) = 3*a(<<<at(i):::i>>>)+1
  end do
  step = int(b(seven))
end function

== contiguous-update
N: 1000..4000
F: sp | dp
flavour: *O3*
--
real(${F}) :: a(${N}),b(${N})
contains
subroutine setup
  call random_number(a)
end subroutine
integer(i8) function step()
  b = 0.9*b+a*a
  step = int(b(seven))
end function

== assumed-shape-unknown-stride
N: 1000..4000
flavour: *O3*
flags: -fno-inline -fno-ipa-cp -fno-version-loops-for-strides
--
real :: a(${N}),b(${N})
contains
subroutine setup
  call random_number(a)
end subroutine
subroutine update(y,x)
  real<<<:::, contiguous>>> :: y(:),x(:)
  y = 0.5*y+x
end subroutine
integer(i8) function step()
  call update(b,a)
  step = int(b(seven))
end function

== convergence-test-exits
N: 1000..4000
flavour: *O3*
--
real :: a(${N}),b(${N})
contains
subroutine setup
  call random_number(a)
  b = a
end subroutine
integer(i8) function step()
  integer :: i
  step = 0
@slow
  do i=1,${N}
    if (abs(a(i)-b(i))>1e-3) exit
  end do
  step = i
@fast
  step = count(abs(a-b)>1e-3)
@end
end function

== short-integers-at-o2
N: 1000..4000
flavour: gfortran-O2*
flags: <<<:::-O3>>>
--
integer(2), allocatable :: a(:),b(:)
contains
subroutine setup
  allocate(a(4*${N}+zero),b(4*${N}+zero))
  a = 3
  b = 1
end subroutine
integer(i8) function step()
  b = max(a,b)-iand(b,3_2)
  step = b(seven)
end function

== inner-loop-of-variables
N: 1000..4000
flavour: *O3-v3
--
real :: q(<<<5,${N}:::${N},5>>>),w(5)
contains
subroutine setup
  call random_number(q)
  call random_number(w)
end subroutine
integer(i8) function step()
  integer :: i, k
@slow
  do i=1,${N}
    do k=1,5+zero
      q(k,i) = q(k,i)*w(k)+1
    end do
  end do
@fast
  do k=1,5+zero
    q(:,k) = q(:,k)*w(k)+1
  end do
@end
  step = int(q(2,2))
end function
