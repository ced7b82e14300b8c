== row-major-habit
M: 700..1300
also: scalar-loop
--
real(dp), allocatable :: a(:,:),b(:,:)
contains
subroutine setup
  allocate(a(${M},${M}))
  call random_number(a)
  allocate(b(${M},${M}))
  call random_number(b)
end subroutine
integer(i8) function step()
  integer :: i, j
@slow
  do i=1,${M}
    do j=1,${M}
@fast
  do j=1,${M}
    do i=1,${M}
@end
      b(i,j) = 2*a(i,j)+1
      ${WORK(i)}
    end do
  end do
  step = bits(b(7,9))
end function

== sum-of-row-sections
M: 700..1300
also: dependency-chain, scalar-loop
--
real(dp), allocatable :: a(:,:),s(:)
contains
subroutine setup
  allocate(a(${M},${M}))
  call random_number(a)
  allocate(s(${M}))
  call random_number(s)
end subroutine
integer(i8) function step()
  integer :: i, j
@slow
  do i=1,${M}
    s(i) = sum(a(i,:))
  end do
@fast
  s = 0
  do j=1,${M}
    s = s+a(:,j)
  end do
@end
  step = bits(s(3))
end function

== matrix-product-dot-order
M: 300..600
also: dependency-chain, scalar-loop
--
real(dp), allocatable :: a(:,:),b(:,:),c(:,:)
contains
subroutine setup
  allocate(a(${M},${M}))
  call random_number(a)
  allocate(b(${M},${M}))
  call random_number(b)
  allocate(c(${M},${M}))
  call random_number(c)
end subroutine
integer(i8) function step()
  integer :: i, j, k
  do j=1,6
@slow
    do i=1,${M}
      do k=1,${M}
@fast
    do k=1,${M}
      do i=1,${M}
@end
        c(i,j) = c(i,j)+a(i,k)*b(k,j)
      end do
    end do
  end do
  step = bits(c(1,1))
end function

== laplacian-three-dimensions
M: 70..110
also: scalar-loop
--
real, allocatable :: u(:,:,:),v(:,:,:)
contains
subroutine setup
  allocate(u(${M},${M},${M}))
  call random_number(u)
  allocate(v(${M},${M},${M}))
  call random_number(v)
end subroutine
integer(i8) function step()
  integer :: i, j, k
@slow
  do i=2,${M}-1
    do j=2,${M}-1
      do k=2,${M}-1
@fast
  do k=2,${M}-1
    do j=2,${M}-1
      do i=2,${M}-1
@end
        v(i,j,k) = u(i-1,j,k)+u(i+1,j,k)+u(i,j-1,k)+u(i,j+1,k)+u(i,j,k-1)+u(i,j,k+1)-6*u(i,j,k)
      end do
    end do
  end do
  step = int(v(5,5,5))
end function

== row-passed-to-routine
M: 700..1300
also: scalar-loop
--
real(dp), allocatable :: a(:,:)
contains
subroutine setup
  allocate(a(${M},${M}))
  call random_number(a)
end subroutine
subroutine damp(x)
  real(dp) :: x(:)
  x = 0.5d0*x+1
end subroutine
integer(i8) function step()
  integer :: i
  do i=1,${M}
    call damp(a(<<<i,: ::: :,i>>>))
  end do
  step = bits(a(2,2))
end function

== vertical-columns-of-atmosphere
M: 100..180
also: dependency-chain, scalar-loop
--
real(dp), allocatable :: t(:,:,:),p(:,:,:)
contains
subroutine setup
  allocate(t(${M},${M},50))
  call random_number(t)
  allocate(p(${M},${M},50))
  call random_number(p)
end subroutine
integer(i8) function step()
  integer :: i, j, k
@slow
  do i=1,${M}
    do j=1,${M}
      do k=2,50
@fast
  do k=2,50
    do j=1,${M}
      do i=1,${M}
@end
        p(i,j,k) = p(i,j,k-1)+9.81d0*t(i,j,k)
      end do
    end do
  end do
  step = bits(p(1,1,50))
end function

== row-operations-in-elimination
M: 700..1300
also: scalar-loop
--
real(dp), allocatable :: a(:,:),f(:)
contains
subroutine setup
  allocate(a(${M},${M}))
  call random_number(a)
  allocate(f(${M}))
  call random_number(f)
  f = f*1d-6
end subroutine
integer(i8) function step()
  integer :: i, j
@slow
  do i=2,${M}
    a(i,:) = a(i,:)-f(i)*a(1,:)
  end do
@fast
  do j=1,${M}
    a(2:,j) = a(2:,j)-f(2:)*a(1,j)
  end do
@end
  step = bits(a(4,4))
end function

== integer-mask-by-rows
M: 1000..1600
also: scalar-loop
--
integer, allocatable :: cell(:,:)
contains
subroutine setup
  allocate(cell(${M},${M}))
  cell = seven
end subroutine
integer(i8) function step()
  integer :: i, j
  step = 0
@slow
  do i=1,${M}
    do j=1,${M}
@fast
  do j=1,${M}
    do i=1,${M}
@end
      step = step+iand(cell(i,j),i)
      ${WORK(j)}
    end do
  end do
end function

== small-block-by-rows
M: 12..40
also: scalar-loop
--
real(dp) :: a(${M},${M}),b(${M},${M})
contains
subroutine setup
  call random_number(a)
end subroutine
integer(i8) function step()
  integer :: i, j, r
  do r=1,20
    do i=1,${M}
      do j=1,${M}
        b(i,j) = b(i,j)*0.5d0+a(j,i)
      end do
    end do
  end do
  step = bits(b(2,2))
end function

== three-components-first
also: scalar-loop
N: 300..900
--
real(dp) :: x(3,${N}),v(3,${N})
contains
subroutine setup
  call random_number(v)
end subroutine
integer(i8) function step()
  integer :: i, r
  do r=1,20
    do i=1,${N}
      x(:,i) = x(:,i)+0.01d0*v(:,i)
    end do
  end do
  step = bits(x(1,1))
end function

== maxval-of-each-row
M: 500..1000
also: scalar-loop
--
real, allocatable :: a(:,:),top(:)
contains
subroutine setup
  allocate(a(${M},2*${M}))
  call random_number(a)
  allocate(top(${M}))
  call random_number(top)
end subroutine
integer(i8) function step()
  integer :: i, j
@slow
  do i=1,${M}
    top(i) = maxval(a(i,:))
  end do
@fast
  top = 0
  do j=1,2*${M}
    top = max(top,a(:,j))
  end do
@end
  step = int(top(seven))
end function

== lattice-directions-last
M: 200..300
also: scalar-loop
--
real(dp), allocatable :: f(:,:,:)
contains
subroutine setup
  allocate(f(${M},${M},9))
  call random_number(f)
end subroutine
integer(i8) function step()
  integer :: i, j, q
@slow
  do i=1,${M}
    do j=1,${M}
      do q=1,9
@fast
  do q=1,9
    do j=1,${M}
      do i=1,${M}
@end
        f(i,j,q) = 0.4d0*f(i,j,q)+0.1d0*q
      end do
    end do
  end do
  step = bits(f(seven,1,1))
end function

== time-index-first
also: scalar-loop
N: 3000..6000
--
real, allocatable :: h(:,:)
contains
subroutine setup
  allocate(h(<<<200,${N}:::${N},200>>>))
  call random_number(h)
end subroutine
integer(i8) function step()
  integer :: t
  do t=2,200
    h(<<<t,: ::: :,t>>>) = 0.9*h(<<<t-1,: ::: :,t-1>>>)+1
  end do
  step = int(h(seven,9))
end function

== transpose-in-expression
M: 500..1000
also: scalar-loop
--
real(dp), allocatable :: a(:,:),b(:,:),c(:,:)
contains
subroutine setup
  allocate(a(${M},${M}))
  call random_number(a)
  allocate(b(${M},${M}))
  call random_number(b)
  allocate(c(${M},${M}))
  call random_number(c)
end subroutine
integer(i8) function step()
  c(:,:) = a+<<<transpose(b):::b>>>
  step = bits(c(seven,1))
end function

== complex-field-by-rows
M: 400..700
also: scalar-loop
--
complex(dp), allocatable :: z(:,:)
contains
subroutine setup
  allocate(z(${M},${M}),source=(1d0,0d0))
end subroutine
integer(i8) function step()
  integer :: i, j
@slow
  do i=1,${M}
    do j=1,${M}
@fast
  do j=1,${M}
    do i=1,${M}
@end
      z(i,j) = z(i,j)*(0.6d0,0.8d0)
    end do
  end do
  step = bits(real(z(seven,1)))
end function

== sweep-along-second-axis
M: 500..1000
also: dependency-chain, scalar-loop
--
real(dp), allocatable :: x(:,:),c(:,:)
contains
subroutine setup
  allocate(x(${M},${M}))
  call random_number(x)
  allocate(c(${M},${M}))
  call random_number(c)
end subroutine
integer(i8) function step()
  integer :: i, j
@slow
  do i=1,${M}
    do j=2,${M}
@fast
  do j=2,${M}
    do i=1,${M}
@end
      x(i,j) = 1-c(i,j)*x(i,j-1)
    end do
  end do
  step = bits(x(seven,${M}))
end function

== every-other-point
also: scalar-loop
N: 1000..3000
--
real(dp) :: u(2*${N}+1),c(${N})
contains
subroutine setup
  call random_number(u)
end subroutine
integer(i8) function step()
  c = 0.25d0*(u(1:2*${N}-1:2)+u(3:2*${N}+1:2))+0.5d0*u(2:2*${N}:2)
  step = bits(c(seven))
end function
